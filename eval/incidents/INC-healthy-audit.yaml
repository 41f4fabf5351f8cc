schema_version: 1
id: INC-healthy-audit
labelled_by: model
incident_class: config-drift
ticket: Config drift check for Juniper Commons
expected:
  status: no_fault_found
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario: {}
