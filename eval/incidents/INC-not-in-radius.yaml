schema_version: 1
id: INC-not-in-radius
labelled_by: model
incident_class: site-provisioning
ticket: The installers have left Juniper Commons, what is blocking the handover?
expected:
  cause: unknown-nas
  culprits:
  - jc1-gw-1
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
    - not-in-radius
