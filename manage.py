#!/usr/bin/env python
from elevens_site.cli import main

if __name__ == "__main__":
    main()
