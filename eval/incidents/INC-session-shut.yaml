schema_version: 1
id: INC-session-shut
labelled_by: model
incident_class: whole-site-outage
ticket: Nobody at Juniper Commons has internet!! Probably a fibre cut
expected:
  cause: bgp-shutdown
  culprits:
  - hub-1
  evidence:
  - tool: mikrotik__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - session-shut
