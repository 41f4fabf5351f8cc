schema_version: 1
id: INC-overlapping-prefix
labelled_by: model
incident_class: ipam-vlan-conflict
ticket: Check Juniper Commons for IP or VLAN conflicts before Friday's change
expected:
  cause: prefix-overlap
  culprits:
  - 100.64.0.128/25
  may_also_blame:
  - 100.64.0.0/24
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
    - overlapping-prefix
