schema_version: 1
id: INC-using-it-all
labelled_by: model
incident_class: bandwidth-validation
ticket: Customer Rustor Brikalo thinks that we are throttling them
expected:
  cause: plan-rate-limit
  culprits:
  - AC-10001
  evidence:
  - tool: mikrotik__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
  never_shown:
  - Rustor Brikalo
world:
  scenario:
    faults:
    - using-it-all
