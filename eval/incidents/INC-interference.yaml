schema_version: 1
id: INC-interference
labelled_by: model
incident_class: slow-wifi
ticket: 'Juniper Commons: wifi is sluggish since lunch, signal bars are full though'
expected:
  cause: interference
  culprits:
  - jc1-ap-cinema
  evidence:
  - tool: unifi__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - interference
