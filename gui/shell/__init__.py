"""The frame around the work: menus, toolbar, opening, tagging and safekeeping."""
