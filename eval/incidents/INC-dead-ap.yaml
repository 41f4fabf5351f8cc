schema_version: 1
id: INC-dead-ap
labelled_by: model
incident_class: ap-unreachable
ticket: jc1-ap-cinema at Juniper Commons is down
expected:
  cause: ap-down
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
    - dead-ap
