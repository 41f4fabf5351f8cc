schema_version: 1
id: INC-wrong-radius-rate
labelled_by: model
incident_class: bandwidth-validation
ticket: Account AC-10001 pays for 100 Mbps and gets a fraction of it
expected:
  cause: radius-rate-mismatch
  culprits:
  - AC-10001
  evidence:
  - tool: aaa__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - wrong-radius-rate
