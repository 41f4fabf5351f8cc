schema_version: 1
id: INC-duplicate-address
labelled_by: model
incident_class: ipam-vlan-conflict
ticket: The IPAM export for Juniper Commons failed validation
expected:
  cause: duplicate-address
  culprits:
  - jc1-ap-103
  - jc1-ap-cinema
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
    - duplicate-address
