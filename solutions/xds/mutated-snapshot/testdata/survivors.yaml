"branch removed: if err != nil (2)": NewSnapshot fails only on an unknown type, and these types come from a snapshot
"error dropped: return err (2)": NewSnapshot fails only on an unknown type, and these types come from a snapshot
"loop left early: for i := range assignments": it leaves after the match, and a snapshot has one resource of each name
