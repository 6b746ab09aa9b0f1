"""`dtypespec vectors`: writes cases to files on demand."""
