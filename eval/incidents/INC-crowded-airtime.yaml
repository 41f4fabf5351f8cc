schema_version: 1
id: INC-crowded-airtime
labelled_by: model
incident_class: slow-wifi
ticket: Video calls keep freezing at Juniper Commons, several residents have rung
expected:
  cause: airtime-congestion
  culprits:
  - jc1-ap-cinema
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
    - crowded-airtime
