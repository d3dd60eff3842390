load_from:
  - python_module:
      module_name: polarity_assets.orchestration.code_location
      location_name: polarity
