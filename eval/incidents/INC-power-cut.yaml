schema_version: 1
id: INC-power-cut
labelled_by: model
incident_class: whole-site-outage
ticket: Juniper Commons is completely down, phones are ringing
expected:
  cause: power-failure
  culprits:
  - Juniper Commons
  evidence:
  - tool: zabbix__*
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - power-cut
