schema_version: 1
id: INC-two-faults-ap-and-debt
labelled_by: model
incident_class: ap-unreachable
ticket: jc1-ap-103 at Juniper Commons is down
expected:
  cause: ap-down
  culprits:
  - jc1-ap-103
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
    - in-debt
