import pytest


@pytest.fixture
def three():
    return {
        "alert": "The app raises an alert whenever the proximity sensor of the smartphone is covered.",
        "sensor": "We measured the range of the proximity sensor on the smart foam.",
        "party": "The summer party needs a singer, a cake and a bigger room.",
    }


@pytest.fixture
def archive():
    """Invented minutes on three subjects."""
    return {
        "mon/billing": "We will move the billing service to the Kubernetes cluster once the invoice queue is empty.",
        "tue/billing": "The billing service crashed twice on the cooper netties cluster, and the invoice queue grew.",
        "wed/billing": "The invoice queue is drained, so the billing service now runs on Kubernetes alone.",
        "mon/roof": "The roofer found a leak in the gutter above the warehouse and wants scaffolding.",
        "tue/roof": "Scaffolding went up at the warehouse, and the roofer replaced the gutter.",
        "mon/choir": "The choir rehearses the cantata in the chapel, but the organist is ill.",
        "wed/choir": "A new organist will play the cantata with the choir in the chapel.",
        "wed/parking": "Visitors complained about the price of parking permits.",
    }
