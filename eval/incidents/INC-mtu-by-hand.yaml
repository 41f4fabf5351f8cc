schema_version: 1
id: INC-mtu-by-hand
labelled_by: model
incident_class: config-drift
ticket: Config drift check for Juniper Commons, and who changed what
expected:
  cause: config-drift
  culprits:
  - jc1-gw-1
  evidence:
  - tool: nautobot__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - mtu-by-hand
