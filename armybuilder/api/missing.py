from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def missing(request: HttpRequest) -> JsonResponse:
    """A script that mistypes an address is answered in JSON, as for any other refusal."""
    return JsonResponse({"detail": "The API has no such address. /api/v1/ lists them all."}, status=404)
