schema_version: 1
id: INC-healthy-site
labelled_by: model
incident_class: slow-wifi
ticket: A resident at Juniper Commons says the wifi is slow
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
