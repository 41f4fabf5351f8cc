schema_version: 1
id: INC-out-of-memory
labelled_by: model
incident_class: controller-failure
ticket: Can't log in to the UniFi dashboard, 503
expected:
  cause: out-of-memory
  culprits:
  - unifi
  evidence:
  - tool: kubectl__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - out-of-memory
