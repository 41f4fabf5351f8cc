schema_version: 1
id: INC-scaled-to-zero
labelled_by: model
incident_class: controller-failure
ticket: UniFi portal times out, so I can't see Juniper Commons
expected:
  cause: no-endpoints
  culprits:
  - unifi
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
    - scaled-to-zero
