"branch removed: if err != nil": SecretNames fails only on an Any with corrupt bytes, which no resource file can give
"error dropped: return err": SecretNames fails only on an Any with corrupt bytes, which no resource file can give
