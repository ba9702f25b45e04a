# The same resources as graph.tf.
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeNetwork
metadata: { name: data-network }
spec: { autoCreateSubnetworks: false }
---
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeAddress
metadata: { name: data-range }
spec:
  {
    location: global,
    networkRef: { name: data-network },
    addressType: INTERNAL,
    purpose: VPC_PEERING,
    prefixLength: 20,
  }
---
apiVersion: servicenetworking.cnrm.cloud.google.com/v1beta1
kind: ServiceNetworkingConnection
metadata: { name: data-peering }
spec:
  networkRef: { name: data-network }
  service: servicenetworking.googleapis.com
  reservedPeeringRanges: [{ name: data-range }]
---
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLInstance
metadata: { name: data-primary }
spec:
  region: us-central1
  databaseVersion: POSTGRES_15
  settings: { tier: db-custom-1-3840, ipConfiguration: { privateNetworkRef: { name: data-network } } }
---
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLInstance
metadata: { name: data-replica }
spec:
  region: us-central1
  databaseVersion: POSTGRES_15
  masterInstanceRef: { name: data-primary }
  settings: { tier: db-custom-1-3840 }
---
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLDatabase
metadata: { name: orders }
spec: { instanceRef: { name: data-primary } }
---
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLUser
metadata: { name: app }
spec: { instanceRef: { name: data-primary }, password: { value: sample-password } }
---
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeHealthCheck
metadata: { name: web }
spec: { location: global, httpHealthCheck: { port: 80 } }
---
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeBackendService
metadata: { name: web }
spec: { location: global, healthChecks: [{ healthCheckRef: { name: web } }] }
---
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeURLMap
metadata: { name: web }
spec: { location: global, defaultService: { backendServiceRef: { name: web } } }
---
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeTargetHTTPProxy
metadata: { name: web }
spec: { location: global, urlMapRef: { name: web } }
---
apiVersion: compute.cnrm.cloud.google.com/v1beta1
kind: ComputeForwardingRule
metadata: { name: web }
spec: { location: global, portRange: "80", target: { targetHTTPProxyRef: { name: web } } }
