from netops_agent.cli import main

main()
