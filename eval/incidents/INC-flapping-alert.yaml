schema_version: 1
id: INC-flapping-alert
labelled_by: model
incident_class: alert-tuning
ticket: Can we tune the Zabbix triggers for Juniper Commons?
expected:
  cause: alert-flapping
  culprits:
  - jc1-ap-terrace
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
    - flapping-alert
