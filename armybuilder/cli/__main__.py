from armybuilder.cli import main

main(prog_name="armybuilder")
