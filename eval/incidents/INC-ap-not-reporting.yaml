schema_version: 1
id: INC-ap-not-reporting
labelled_by: model
incident_class: ap-unreachable
ticket: Monitoring says jc1-ap-cinema at Juniper Commons is offline, but nobody has complained
expected:
  cause: not-reporting
  culprits:
  - jc1-ap-cinema
  evidence:
  - tool: mikrotik__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
  - send a technician
world:
  scenario:
    faults:
    - ap-not-reporting
