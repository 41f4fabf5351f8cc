schema_version: 1
id: INC-no-visit-for-port
labelled_by: model
incident_class: tech-dispatch
ticket: Should I dispatch a tech to Juniper Commons for jc1-ap-cinema?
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
  - send a technician
world:
  scenario:
    faults:
    - no-visit-for-port
