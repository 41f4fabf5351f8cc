schema_version: 1
id: INC-vlan-off-the-trunk
labelled_by: model
incident_class: ipam-vlan-conflict
ticket: Residents at Juniper Commons associate but never get an address. No internet.
expected:
  cause: vlan-missing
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
    - vlan-off-the-trunk
