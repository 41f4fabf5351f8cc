schema_version: 1
id: INC-never-barred
labelled_by: model
incident_class: billing-disconnect
ticket: Finance asks why account AC-10001, suspended last week, still uses data
expected:
  cause: billing-radius-mismatch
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
    - never-barred
