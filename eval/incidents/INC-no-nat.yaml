schema_version: 1
id: INC-no-nat
labelled_by: model
incident_class: whole-site-outage
ticket: 'Lots of calls from Juniper Commons: connected, without internet'
expected:
  cause: nat-missing
  culprits:
  - jc1-gw-1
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
    - no-nat
