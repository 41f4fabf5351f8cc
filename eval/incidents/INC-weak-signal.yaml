schema_version: 1
id: INC-weak-signal
labelled_by: model
incident_class: slow-wifi
ticket: Poor coverage complaints at Juniper Commons, pages take ages to load
expected:
  cause: weak-signal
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
    - weak-signal
