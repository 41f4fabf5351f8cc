schema_version: 1
id: INC-duplicate-alerts
labelled_by: model
incident_class: alert-tuning
ticket: The alerts from Juniper Commons are too noisy
expected:
  cause: alert-duplicates
  culprits:
  - jc1-sw-1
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
    - duplicate-alerts
