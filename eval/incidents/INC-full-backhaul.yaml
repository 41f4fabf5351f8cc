schema_version: 1
id: INC-full-backhaul
labelled_by: model
incident_class: slow-wifi
ticket: Every evening the whole of Juniper Commons crawls. Speed tests show 4 Mbps in every flat.
expected:
  cause: backhaul-full
  culprits:
  - jc1-gw-1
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
    - full-backhaul
