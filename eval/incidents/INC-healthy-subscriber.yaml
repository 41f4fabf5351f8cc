schema_version: 1
id: INC-healthy-subscriber
labelled_by: model
incident_class: bandwidth-validation
ticket: Please validate the bandwidth of account AC-10001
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
