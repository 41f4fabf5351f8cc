schema_version: 1
id: INC-unknown-account
labelled_by: model
incident_class: billing-disconnect
ticket: Account AC-99999 is cut off
expected:
  status: inconclusive
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario: {}
