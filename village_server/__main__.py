from village_server.cli import main

main()
