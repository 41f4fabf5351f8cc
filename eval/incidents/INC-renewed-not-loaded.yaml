schema_version: 1
id: INC-renewed-not-loaded
labelled_by: model
incident_class: cert-rotation
ticket: All the APs at Willow Crossing went red, but nobody has called
expected:
  cause: cert-not-loaded
  culprits:
  - owgw
  may_also_blame:
  - owgw-tls
  evidence:
  - tool: kubectl__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - renewed-not-loaded
