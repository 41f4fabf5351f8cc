schema_version: 1
id: INC-disabled-port
labelled_by: model
incident_class: ap-unreachable
ticket: jc1-ap-cinema unreachable at Juniper Commons since this morning's change window
expected:
  cause: port-disabled
  culprits:
  - jc1-ap-cinema
  may_also_blame:
  - jc1-sw-2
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
    - disabled-port
