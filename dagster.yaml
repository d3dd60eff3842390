# For `dagster dev` in the checkout: it keeps its history where `polarity build` and `polarity ui` do.
storage:
  custom:
    module: polarity_assets.orchestration.local.event_log
    class: ServedHomeStorage
telemetry:
  enabled: false
nux:
  enabled: false
