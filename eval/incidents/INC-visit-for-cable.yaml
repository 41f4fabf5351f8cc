schema_version: 1
id: INC-visit-for-cable
labelled_by: model
incident_class: tech-dispatch
ticket: jc1-ap-103 at Juniper Commons is offline. Do we need to send someone?
expected:
  cause: cable-fault
  culprits:
  - jc1-ap-103
  may_also_blame:
  - jc1-sw-1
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
    - visit-for-cable
