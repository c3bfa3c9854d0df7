"""Neural targeting: small nets, one for each enemy, trained while the battle runs."""
