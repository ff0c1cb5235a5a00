version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
  # As in Google's AIPs, a standard method returns the resource itself.
  except:
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
