schema_version: 1
id: INC-full-volume
labelled_by: model
incident_class: controller-failure
ticket: The UniFi controller is down, customers seem unaffected
expected:
  cause: volume-full
  culprits:
  - mongo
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
    - full-volume
