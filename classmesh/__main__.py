from classmesh.cli.main import main

main()
