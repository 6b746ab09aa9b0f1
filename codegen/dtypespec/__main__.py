from dtypespec.cli import main

main(prog_name="dtypespec")
