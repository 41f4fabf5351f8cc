schema_version: 1
id: INC-half-duplex
labelled_by: model
incident_class: slow-wifi
ticket: Users on jc1-ap-204 (Juniper Commons) say downloads are terribly slow
expected:
  cause: duplex-mismatch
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
    - half-duplex
