"""The author for a school with no model. It only chooses and arranges a document's own words."""
