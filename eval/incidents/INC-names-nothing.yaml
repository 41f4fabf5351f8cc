schema_version: 1
id: INC-names-nothing
labelled_by: model
incident_class: other
ticket: internet is broken, please fix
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
