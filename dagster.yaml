# For `dagster dev` in the checkout: it keeps its history where `polarity build` and `polarity ui` do.
storage:
  custom:
    module: polarity_assets.orchestration.local.event_log
    class: ServedHomeStorage
python_logs:
  python_log_level: INFO
telemetry:
  enabled: false
nux:
  enabled: false
