from elevens_site.cli import main

main()
