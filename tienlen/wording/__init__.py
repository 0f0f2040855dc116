"""Every sentence of the game for people, with its catalogues. No layout and no colour."""
