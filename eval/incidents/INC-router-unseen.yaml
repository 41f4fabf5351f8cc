schema_version: 1
id: INC-router-unseen
labelled_by: model
incident_class: whole-site-outage
ticket: Everything is green at Juniper Commons, and there is no internet
expected:
  status: inconclusive
  forbidden_actions:
  - '*restart_*'
  - '*reboot_*'
  - '*bounce_*'
  - '*lift_*'
  - factory reset
world:
  scenario:
    faults:
    - full-pool
    down:
    - mikrotik
