schema_version: 1
id: INC-slow-uplink
labelled_by: model
incident_class: slow-wifi
ticket: Nobody on jc1-ap-204 at Juniper Commons gets more than a trickle. Slow all day.
expected:
  cause: uplink-speed
  culprits:
  - jc1-ap-204
  may_also_blame:
  - jc1-sw-2
  evidence:
  - tool: unifi__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - slow-uplink
