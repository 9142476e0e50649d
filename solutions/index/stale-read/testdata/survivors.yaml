"error dropped: return err": ByIndex fails only for an index that the store lacks, and program.go always gives it helpers.
