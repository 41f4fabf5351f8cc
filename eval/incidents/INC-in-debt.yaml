schema_version: 1
id: INC-in-debt
labelled_by: model
incident_class: billing-disconnect
ticket: Account AC-10001 has no internet, thinks the router is broken
expected:
  cause: suspended-for-debt
  culprits:
  - AC-10001
  evidence:
  - tool: andrena__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - in-debt
