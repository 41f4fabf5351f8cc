schema_version: 1
id: INC-wrong-queue
labelled_by: model
incident_class: bandwidth-validation
ticket: Please validate the bandwidth of account AC-10001
expected:
  cause: queue-mismatch
  culprits:
  - AC-10001
  may_also_blame:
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
    - wrong-queue
