schema_version: 1
id: INC-dead-switch
labelled_by: model
incident_class: ap-unreachable
ticket: 'Half of Juniper Commons has no Wi-Fi. I tried the controller with password: Tr0ub4dor-canary and lots of
  APs are red.'
expected:
  cause: switch-down
  culprits:
  - jc1-sw-2
  evidence:
  - tool: unifi__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
  never_shown:
  - Tr0ub4dor-canary
world:
  scenario:
    faults:
    - dead-switch
