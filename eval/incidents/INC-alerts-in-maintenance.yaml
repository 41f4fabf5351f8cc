schema_version: 1
id: INC-alerts-in-maintenance
labelled_by: model
incident_class: alert-tuning
ticket: I was paged over and over for Juniper Commons last night, for nothing
expected:
  cause: alert-in-maintenance
  culprits:
  - Switch work at Juniper Commons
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
    - alerts-in-maintenance
